def is_balanced(line: str) -> bool:
    return 2 * line.count("B") == len(line) and "BBB" not in line and "WWW" not in line


n = int(input())
rows = [input() for _ in range(n)]
columns = ["".join(column) for column in zip(*rows)]
print(int(all(is_balanced(line) for line in rows + columns)))
