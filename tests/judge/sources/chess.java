// A right program. Its public class is not named as its file is.
package school;

import java.util.Scanner;

public class Walker {
    static final int[] DOWN = {1, 0, -1, 0}, ACROSS = {0, 1, 0, -1};
    static int m, answer = -1;
    static int[][] colour = new int[102][102]; // 0 blank, 1 red, 2 yellow
    static Integer[][][] best = new Integer[102][102][3];

    static void walk(int x, int y, int held, int paid) {
        if (best[x][y][held] != null && best[x][y][held] <= paid) return;
        best[x][y][held] = paid;
        if (x == m && y == m && (answer < 0 || paid < answer)) answer = paid;
        for (int side = 0; side < 4; side++) {
            int u = x + DOWN[side], v = y + ACROSS[side];
            if (u < 1 || v < 1 || u > m || v > m) continue;
            if (colour[u][v] > 0) walk(u, v, colour[u][v], paid + (colour[u][v] == held ? 0 : 1));
            else if (colour[x][y] > 0) walk(u, v, held, paid + 2);
        }
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        m = in.nextInt();
        for (int n = in.nextInt(); n > 0; n--) colour[in.nextInt()][in.nextInt()] = in.nextInt() + 1;
        walk(1, 1, colour[1][1], 0);
        System.out.println(answer);
    }
}
