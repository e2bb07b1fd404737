n, m, k = map(int, input().split())
rows = [0] * (n + 2)
for _ in range(k):
    x, y = map(int, input().split())
    rows[x] |= 1 << (y - 1)

full = (1 << m) - 1
for _ in range(100):
    beside = [(row << 1 | row >> 1) & full for row in rows]
    rows[1:-1] = [above | below for above, below in zip(beside, beside[2:])]
print("YES" if all(row == full for row in rows[1:-1]) else "NO")
