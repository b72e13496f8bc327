// A right program in the style of 2017: files, and names that later standards took for themselves.
#include <algorithm>
#include <cstdio>
using namespace std;

const int far = 1000000000, down[] = {1, 0, -1, 0}, across[] = {0, 1, 0, -1};
int m, n, constexpr, colour[102][102], best[102][102][3];  // colour: 0 blank, 1 red, 2 yellow

void walk(int x, int y, int held, int paid) {
    if (paid >= best[x][y][held]) return;
    best[x][y][held] = paid;
    for (int side = 0; side < 4; side++) {
        int u = x + down[side], v = y + across[side];
        if (u < 1 || v < 1 || u > m || v > m) continue;
        if (colour[u][v]) walk(u, v, colour[u][v], paid + (colour[u][v] != held));
        else if (colour[x][y]) walk(u, v, held, paid + 2);
    }
}

int main() {
    freopen("chess.in", "r", stdin);
    freopen("chess.out", "w", stdout);
    scanf("%d %d", &m, &n);
    for (int x, y, c; n-- && scanf("%d %d %d", &x, &y, &c);) colour[x][y] = c + 1;
    fill(best[0][0], best[0][0] + sizeof best / sizeof(int), far);
    walk(1, 1, colour[1][1], 0);
    int cost = min(best[m][m][1], best[m][m][2]);
    printf("%d\n", cost == far ? -1 : cost);
}
