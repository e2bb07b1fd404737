n, k = map(int, input().split())
fewest = [0] + [k + 1] * k
for coin in map(int, input().split()):
    for amount in range(coin, k + 1):
        fewest[amount] = min(fewest[amount], fewest[amount - coin] + 1)
print(fewest[k] if fewest[k] <= k else -1)
