"""Slow, but plainly right. Exit with 43 to reject an input that the problem never gives."""

n = int(input())
a: list[int] = list(map(int, input().split()))
print(max(a[j] - a[i] for j in range(n) for i in range(j)))
