#include <iostream>

int main() {
    int board[20][20], n, x, y;
    for (int i = 1; i <= 19; i++)
        for (int j = 1; j <= 19; j++) std::cin >> board[i][j];
    for (std::cin >> n; n > 0; n--) {
        std::cin >> x >> y;
        for (int i = 1; i <= 19; i++)
            for (int j = 1; j <= 19; j++)
                if (i == x || j == y) board[i][j] ^= 1;
    }
    for (int i = 1; i <= 19; i++)
        for (int j = 1; j <= 19; j++) std::cout << board[i][j] << (j < 19 ? ' ' : '\n');
}
