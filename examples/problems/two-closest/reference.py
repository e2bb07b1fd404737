"""Tries every pair."""

n = int(input())
a = list(map(int, input().split()))
print(*min((abs(a[i] - a[j]), i + 1, j + 1) for j in range(n) for i in range(j))[1:])
