for _ in range(int(input())):
    n = int(input())
    neighbours: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(n - 1):
        u, v = map(int, input().split())
        neighbours[u].append(v)
        neighbours[v].append(u)
    level, height = [(1, 0)], -1
    while level:
        level = [(child, at) for at, parent in level for child in neighbours[at] if child != parent]
        height += 1
    print(height)
