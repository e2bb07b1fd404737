n, m = map(int, input().split())
rows = [input() for _ in range(n)]


def cost(top: int, left: int) -> int:
    corner = rows[top][left]
    cells = ((i, j) for i in range(8) for j in range(8))
    return sum((rows[top + i][left + j] == corner) == (i + j) % 2 for i, j in cells)


print(min(cost(top, left) for top in range(n - 7) for left in range(m - 7)))
