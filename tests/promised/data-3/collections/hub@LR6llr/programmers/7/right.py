def solution(values):
    return max(values)
