/* Tries many habits on many boards in one process, with no time limit to hide behind.

   Each argument is a habit: the order of the four steps, then f for forward or b for backward,
   as in 0213b. The input is boards, each followed by its answer. For each habit, it prints the
   index of the first board answered wrongly, or -1. */

int main(int count, char **habits) {
    int caught_by[count], left = count - 1, expected;
    memset(caught_by, -1, sizeof caught_by);
    for (int board = 0; left && read_board() && scanf("%d", &expected) == 1; board++)
        for (int habit = 1; habit < count; habit++) {
            if (caught_by[habit] >= 0) continue;
            for (int i = 0; i < 4; i++) order[i] = habits[habit][i] - '0';
            backward = habits[habit][4] == 'b';
            if (answer() != expected) caught_by[habit] = board, left--;
        }
    for (int habit = 1; habit < count; habit++) printf("%d\n", caught_by[habit]);
}
