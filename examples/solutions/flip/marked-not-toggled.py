board = [list(map(int, input().split())) for _ in range(19)]
row_flipped, column_flipped = [0] * 19, [0] * 19
for _ in range(int(input())):
    x, y = map(int, input().split())
    row_flipped[x - 1] = column_flipped[y - 1] = 1
for i, row in enumerate(board):
    print(*(stone ^ row_flipped[i] ^ column_flipped[j] for j, stone in enumerate(row)))
