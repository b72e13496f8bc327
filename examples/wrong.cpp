// A breadth-first search with a common mistake. docs/judging.md finds it.
#include <array>
#include <iostream>
#include <queue>

int colour[102][102], cost[102][102];  // colour: 0 blank, 1 red, 2 yellow
bool seen[102][102];

int main() {
    int m, n;
    std::cin >> m >> n;
    for (int x, y, c; n-- && std::cin >> x >> y >> c;) colour[x][y] = c + 1;

    const int down[] = {1, 0, -1, 0}, across[] = {0, 1, 0, -1};
    std::queue<std::array<int, 4>> queue;
    queue.push({1, 1, colour[1][1], 0});
    seen[1][1] = true;
    for (; !queue.empty(); queue.pop()) {
        auto [x, y, held, paid] = queue.front();
        for (int side = 0; side < 4; side++) {
            int u = x + down[side], v = y + across[side];
            if (u < 1 || v < 1 || u > m || v > m || (!colour[x][y] && !colour[u][v])) continue;
            int offer = paid + (colour[u][v] ? colour[u][v] != held : 2);
            if (seen[u][v]) continue;
            seen[u][v] = true;
            cost[u][v] = offer;
            queue.push({u, v, colour[u][v] ? colour[u][v] : held, offer});
        }
    }
    std::cout << (seen[m][m] ? cost[m][m] : -1) << "\n";
}
