#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

bool is_balanced(const std::string& line) {
    return 2 * std::count(line.begin(), line.end(), 'B') == std::ptrdiff_t(line.size()) &&
           line.find("BBB") == line.npos && line.find("WWW") == line.npos;
}

int main() {
    int n;
    std::cin >> n;
    std::vector<std::string> lines(2 * n);
    for (int i = 0; i < n; i++) {
        std::cin >> lines[i];
        for (int j = 0; j < n; j++) lines[n + j] += lines[i][j];
    }
    std::cout << std::all_of(lines.begin(), lines.end(), is_balanced) << '\n';
}
