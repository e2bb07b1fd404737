#include <stdio.h>

int main(void) {
    char grid[24][25];
    int n, balanced = 1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%s", grid[i]);
    for (int i = 0; i < n; i++) {
        int in_row = 0, in_column = 0;
        for (int j = 0; j < n; j++) {
            in_row += grid[i][j] == 'B';
            in_column += grid[j][i] == 'B';
            if (j < 2) continue;
            if (grid[i][j] == grid[i][j - 1] && grid[i][j] == grid[i][j - 2]) balanced = 0;
            if (grid[j][i] == grid[j - 1][i] && grid[j][i] == grid[j - 2][i]) balanced = 0;
        }
        if (2 * in_row != n || 2 * in_column != n) balanced = 0;
    }
    printf("%d\n", balanced);
}
