#include <algorithm>
#include <iostream>
#include <string>

int sums[2001][2001];

int main() {
    std::ios::sync_with_stdio(false);
    int n, m, k;
    std::cin >> n >> m >> k;
    for (int i = 0; i < n; i++) {
        std::string row;
        std::cin >> row;
        for (int j = 0; j < m; j++)
            sums[i + 1][j + 1] =
                sums[i][j + 1] + sums[i + 1][j] - sums[i][j] + (row[j] != "BW"[(i + j) % 2]);
    }
    int best = k * k;
    for (int i = 0; i + k < n; i++) {
        for (int j = 0; j + k < m; j++) {
            int cost = sums[i + k][j + k] - sums[i][j + k] - sums[i + k][j] + sums[i][j];
            best = std::min({best, cost, k * k - cost});
        }
    }
    std::cout << best << '\n';
}
