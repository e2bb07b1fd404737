from itertools import pairwise

n = int(input())
a = list(map(int, input().split()))
order = sorted(range(n), key=a.__getitem__)
first, second = min(pairwise(order), key=lambda pair: a[pair[1]] - a[pair[0]])
print(first + 1, second + 1)
