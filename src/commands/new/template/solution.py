"""The program to test. Start `best` at 0, and twotone will show where that goes wrong."""

input()
a: list[int] = list(map(int, input().split()))
best, lowest = a[1] - a[0], a[0]
for value in a[1:]:
    best = max(best, value - lowest)
    lowest = min(lowest, value)
print(best)
