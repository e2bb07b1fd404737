from itertools import pairwise

n = int(input())
a = input().split()
order = sorted(range(n), key=a.__getitem__)
first, second = min(pairwise(order), key=lambda pair: abs(int(a[pair[1]]) - int(a[pair[0]])))
print(first + 1, second + 1)
