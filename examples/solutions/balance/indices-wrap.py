def is_balanced(line: str) -> bool:
    has_run = any(line[i - 2] == line[i - 1] == line[i] for i in range(len(line)))
    return 2 * line.count("B") == len(line) and not has_run


n = int(input())
rows = [input() for _ in range(n)]
columns = ["".join(column) for column in zip(*rows)]
print(int(all(is_balanced(line) for line in rows + columns)))
