"""Goes over all the edges once for each level of the tree."""

for _ in range(int(input())):
    n = int(input())
    edges = [set(map(int, input().split())) for _ in range(n - 1)]
    reached, height = {1}, 0
    while len(reached) < n:
        reached = reached.union(*(edge for edge in edges if edge & reached))
        height += 1
    print(height)
