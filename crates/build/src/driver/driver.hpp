#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

// Calls a solution's function with the JSON values on standard input, and prints its result.
// The input is known to fit the function, so nothing here checks it.
namespace twotone {

// No result has more, unless its nodes form a cycle.
constexpr std::size_t MAX_NODES = 1 << 21;

struct Reader {
    std::string input;
    char *at;

    Reader() {
        char block[1 << 12];
        while (std::size_t size = std::fread(block, 1, sizeof block, stdin)) input.append(block, size);
        at = &input[0];
    }

    char peek() {
        while (*at == ',' || *at == ' ' || *at == '\n') ++at;
        return *at;
    }

    // Steps over a bracket that ends the list, if one comes next.
    bool has_item() { return peek() == ']' ? (++at, false) : *at != 0; }

    template <class T> std::enable_if_t<std::is_arithmetic<T>::value> read(T &number) {
        peek();
        number = std::is_integral<T>::value ? T(std::strtoll(at, &at, 10)) : T(std::strtod(at, &at));
    }

    void read(bool &truth) {
        truth = peek() == 't';
        at += truth ? 4 : 5;
    }

    void read(std::string &text) {
        for (peek(), ++at; *at != '"'; ++at) {
            if (*at != '\\') {
                text += *at;
            } else if (*++at == 'u') {
                text += char(std::strtol(std::string(at + 1, 4).c_str(), nullptr, 16));
                at += 4;
            } else {
                std::size_t kind = std::string("bfnrt").find(*at);
                text += kind == std::string::npos ? *at : "\b\f\n\r\t"[kind];
            }
        }
        ++at;
    }

    void read(char &letter) { letter = next<std::string>()[0]; }

    template <class T> void read(std::vector<T> &list) {
        for (peek(), ++at; has_item();) list.push_back(next<T>());
        // A sanitizer then sees a read just past the end.
        list.shrink_to_fit();
    }

    template <class Node> auto read(Node *&head) -> decltype(void(head->next)) {
        Node **link = &head;
        for (int value : next<std::vector<int>>()) link = &(*link = new Node(value))->next;
        *link = nullptr;
    }

    template <class Node> auto read(Node *&root) -> decltype(void(root->left)) {
        std::vector<Node **> places{&root};
        std::size_t filled = 0;
        for (peek(), ++at; has_item(); ++filled) {
            if (*at == 'n') {
                at += 4;
                continue;
            }
            Node *node = *places[filled] = new Node(next<int>());
            node->left = node->right = nullptr;
            places.insert(places.end(), {&node->left, &node->right});
        }
    }

    template <class T> T next() {
        T value{};
        read(value);
        return value;
    }
};

struct Writer {
    std::string output = "\x01returned ";

    template <class T> std::enable_if_t<std::is_integral<T>::value> write(T number) {
        output += std::to_string(number);
    }

    void write(long double number) { write(double(number)); }

    void write(double number) {
        char digits[32];
        for (int precision = 15; precision <= 17; ++precision) {
            std::snprintf(digits, sizeof digits, "%.*g", precision, number);
            if (std::strtod(digits, nullptr) == number) break;
        }
        output += digits;
    }

    void write(bool truth) { output += truth ? "true" : "false"; }
    void write(char letter) { write(std::string(1, letter)); }
    void write(const char *text) { write(std::string(text)); }

    void write(const std::string &text) {
        output += '"';
        for (unsigned char letter : text) {
            char escape[8] = {'\\', char(letter)};
            if (letter < ' ') std::snprintf(escape, sizeof escape, "\\u%04x", letter);
            output += escape + (letter >= ' ' && letter != '"' && letter != '\\');
        }
        output += '"';
    }

    template <class List> auto write(const List &list) -> decltype(void(list.begin())) {
        output += '[';
        for (const typename List::value_type &item : list) write(item), output += ',';
        close();
    }

    template <class Node> auto write(Node *head) -> decltype(void(head->next)) {
        std::vector<int> values;
        for (; head && values.size() <= MAX_NODES; head = head->next) values.push_back(head->val);
        head ? write("a cycle") : write(values);
    }

    template <class Node> auto write(Node *root) -> decltype(void(root->left)) {
        std::vector<Node *> nodes{root};
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            if (at > MAX_NODES) return write("a cycle");
            if (Node *node = nodes[at]) nodes.insert(nodes.end(), {node->left, node->right});
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        output += '[';
        for (Node *node : nodes) output += node ? std::to_string(node->val) + ',' : "null,";
        close();
    }

    void close() {
        if (output.back() == ',') output.pop_back();
        output += ']';
    }
};

// A function that returns nothing has left its result in its first argument.
template <class Result, class... Parameters, class Function> void run(Function function) {
    Reader reader;
    Writer writer;
    // Braces are evaluated from left to right.
    std::tuple<std::decay_t<Parameters>...> arguments{reader.next<std::decay_t<Parameters>>()...};
    auto call = [&](auto &...each) -> Result { return function(std::forward<Parameters>(each)...); };
    if constexpr (std::is_void<Result>::value) {
        std::apply(function, arguments);
        writer.write(std::get<0>(arguments));
    } else {
        writer.write(std::apply(call, arguments));
    }
    writer.output += '\n';
    std::fwrite(writer.output.data(), 1, writer.output.size(), stdout);
    std::fflush(stdout);
}

template <class Result, class... Parameters> void twotone_call(Result (*function)(Parameters...)) {
    run<Result, Parameters...>(function);
}

template <class Object, class Result, class... Parameters>
void twotone_call(Object &, Result (*function)(Parameters...)) {
    run<Result, Parameters...>(function);
}

template <class Object, class Result, class... Parameters>
void twotone_call(Object &object, Result (Object::*method)(Parameters...)) {
    run<Result, Parameters...>([&](auto &&...each) -> Result {
        return (object.*method)(std::forward<decltype(each)>(each)...);
    });
}

template <class Object, class Result, class... Parameters>
void twotone_call(Object &object, Result (Object::*method)(Parameters...) const) {
    run<Result, Parameters...>([&](auto &&...each) -> Result {
        return (object.*method)(std::forward<decltype(each)>(each)...);
    });
}

}  // namespace twotone
