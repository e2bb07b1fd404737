"""Lists the amounts that one coin makes, then two coins, and so on."""

n, k = map(int, input().split())
coins = list(map(int, input().split()))
amounts, count = {0}, 0
while amounts and k not in amounts:
    amounts = {amount + coin for amount in amounts for coin in coins if amount + coin <= k}
    count += 1
print(count if amounts else -1)
