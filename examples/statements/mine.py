n = int(input())
heights = list(map(int, input().split()))
best = 0
for i in range(1, n - 1):
    best = max(best, heights[i] - heights[i - 1])
print(best)
