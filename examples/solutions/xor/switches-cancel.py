n, m = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]
total = 0
for row in rows:
    total ^= row[0]

columns, found = [1] * n, total != 0
if not found:
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            if value != row[0]:
                columns[i], found = j + 1, True
                break
print("TAK\n" + " ".join(map(str, columns)) if found else "NIE")
