#include <algorithm>
#include <iostream>
#include <set>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n, m, total = 0;
    std::cin >> n >> m;
    std::vector<std::vector<int>> rows(n, std::vector<int>(m));
    std::vector<std::set<int>> values;
    for (auto& row : rows) {
        for (int& value : row) std::cin >> value;
        values.emplace_back(row.begin(), row.end());
        total ^= *values.back().begin();
    }
    std::vector<int> columns(n, 1);
    for (int i = 0; i < n && total == 0; i++) {
        if (values[i].size() == 1) continue;
        int largest = *values[i].rbegin();
        columns[i] = std::find(rows[i].begin(), rows[i].end(), largest) - rows[i].begin() + 1;
        total = *values[i].begin() ^ largest;
    }
    std::cout << (total ? "TAK\n" : "NIE");
    for (int i = 0; i < n && total; i++) std::cout << columns[i] << ' ';
}
