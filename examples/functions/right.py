def solution(values: list[int]) -> int:
    return max(values)
