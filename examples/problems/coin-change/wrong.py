n, k = map(int, input().split())
count = 0
for coin in sorted(map(int, input().split()), reverse=True):
    count += k // coin
    k %= coin
print(count if k == 0 else -1)
