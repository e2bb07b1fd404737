#include <stdio.h>

char mouldy[1001][1001];

int main(void) {
    int n, m, k, x, y, classes = 0;
    scanf("%d %d %d", &n, &m, &k);
    while (k--) {
        scanf("%d %d", &x, &y);
        mouldy[x][y] = 1;
    }
    for (x = 0; x < 1000; x++)
        for (y = 0; y < 1000; y++)
            if (mouldy[x][y]) classes |= 1 << (x % 2 * 2 + y % 2);
    puts(classes == 15 ? "YES" : "NO");
}
