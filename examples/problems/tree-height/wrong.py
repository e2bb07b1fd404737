for _ in range(int(input())):
    n = int(input())
    depth = [0] * (n + 1)
    for _ in range(n - 1):
        u, v = sorted(map(int, input().split()))
        depth[v] = depth[u] + 1
    print(max(depth))
