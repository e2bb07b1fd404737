def solution(values: list[int]) -> int:
    return sorted(values)[-1]
