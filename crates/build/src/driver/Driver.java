// Follows a solution in its file. Only the parts that the solution needs are kept.

// PART start
// Calls a solution's method with the JSON values on standard input, and prints its result.
// The input is known to fit the method, so nothing here checks it.
@SuppressWarnings("unchecked")
class TwotoneDriver {
    // No result has more, unless its nodes form a cycle.
    static final int MAX_NODES = 1 << 21;
    static final StringBuilder output = new StringBuilder("\1returned ");
    static char[] input;
    static int at;

    public static void main(String[] arguments) throws Throwable {
        java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
        byte[] block = new byte[1 << 13];
        for (int size; (size = System.in.read(block)) > 0; ) bytes.write(block, 0, size);
        input = bytes.toString("UTF-8").concat("\n").toCharArray();
        java.io.PrintStream out = System.out;
        write(call());
        out.write(output.append('\n').toString().getBytes("UTF-8"));
        out.flush();
    }

    static boolean isGap(char c) {
        return c <= ' ' || c == ',' || c == ']';
    }

    // Steps into the next list, and counts its items.
    static int openList() {
        while (input[at++] != '[') {}
        int commas = 0;
        for (int ahead = at, depth = 1; depth > 0; ahead++) {
            char c = input[ahead];
            if (c == '"') while (input[++ahead] != '"') ahead += input[ahead] == '\\' ? 1 : 0;
            if (c == ',' && depth == 1) commas++;
            depth += c == '[' ? 1 : c == ']' ? -1 : 0;
        }
        return input[at] == ']' ? 0 : commas + 1;
    }

    static String word() {
        while (isGap(input[at])) at++;
        int start = at;
        while (!isGap(input[at])) at++;
        return new String(input, start, at - start);
    }

    static long integer() {
        return Long.parseLong(word());
    }

    static String text() {
        StringBuilder text = new StringBuilder();
        while (input[at++] != '"') {}
        for (char c; (c = input[at++]) != '"'; text.append(c)) {
            if (c != '\\') continue;
            int kind = "bfnrt".indexOf(c = input[at++]);
            if (c == 'u') c = (char) Integer.parseInt(new String(input, (at += 4) - 4, 4), 16);
            else if (kind >= 0) c = "\b\f\n\r\t".charAt(kind);
        }
        return text.toString();
    }

    static void writeText(String text) {
        output.append('"');
        for (char c : text.toCharArray()) {
            if (c < ' ') output.append("\\u00").append(c >> 4).append(Integer.toHexString(c & 15));
            else output.append(c == '"' || c == '\\' ? "\\" : "").append(c);
        }
        output.append('"');
    }

    static void write(Object value) {
        if (value instanceof Object[]) value = java.util.Arrays.asList((Object[]) value);
        if (value instanceof char[]) {
            java.util.List<Character> letters = new java.util.ArrayList<>();
            for (char c : (char[]) value) letters.add(c);
            value = letters;
        }
// PART passing TreeNode
        if (value instanceof TreeNode) value = flatten((TreeNode) value);
// PART passing ListNode
        if (value instanceof ListNode) value = flatten((ListNode) value);
// PART write
        if (value instanceof CharSequence || value instanceof Character) {
            writeText(value.toString());
        } else if (value instanceof Iterable) {
            int start = output.append('[').length();
            for (Object item : (Iterable<?>) value) {
                if (output.length() > start) output.append(',');
                write(item);
            }
            output.append(']');
        } else {
            // This spells an array of any primitive type, and all else as it spells itself.
            String text = java.util.Arrays.deepToString(new Object[] {value}).replace(" ", "");
            output.append(text, 1, text.length() - 1);
        }
    }

// PART call
// PART passing TreeNode
    static TreeNode tree() {
        TreeNode[] nodes = new TreeNode[openList() + 1];
        for (int i = 0; i + 1 < nodes.length; i++) {
            String word = word();
            if (!word.equals("null")) nodes[i] = new TreeNode(Integer.parseInt(word));
        }
        int next = 1;
        for (TreeNode node : nodes) {
            if (node != null && next < nodes.length) node.left = nodes[next++];
            if (node != null && next < nodes.length) node.right = nodes[next++];
        }
        return nodes[0];
    }

    static Object flatten(TreeNode root) {
        java.util.List<TreeNode> nodes = new java.util.ArrayList<>();
        java.util.List<Integer> values = new java.util.ArrayList<>();
        for (nodes.add(root); values.size() < nodes.size(); ) {
            if (values.size() > MAX_NODES) return "a cycle";
            TreeNode node = nodes.get(values.size());
            values.add(node == null ? null : Integer.valueOf(node.val));
            if (node != null) java.util.Collections.addAll(nodes, node.left, node.right);
        }
        while (values.get(values.size() - 1) == null) values.remove(values.size() - 1);
        return values;
    }

// PART passing ListNode
    static ListNode linkedList() {
        ListNode before = new ListNode(0), last = before;
        for (int left = openList(); left > 0; left--) {
            last.next = new ListNode((int) integer());
            last = last.next;
        }
        return before.next;
    }

    static Object flatten(ListNode node) {
        java.util.List<Integer> values = new java.util.ArrayList<>();
        for (; node != null && values.size() <= MAX_NODES; node = node.next) values.add(node.val);
        return node == null ? values : "a cycle";
    }

// PART end
}

// PART defining TreeNode
class TreeNode {
    int val;
    TreeNode left, right;

    TreeNode() {}
    TreeNode(int val) { this.val = val; }
    TreeNode(int val, TreeNode left, TreeNode right) { this(val); this.left = left; this.right = right; }
}

// PART defining ListNode
class ListNode {
    int val;
    ListNode next;

    ListNode() {}
    ListNode(int val) { this.val = val; }
    ListNode(int val, ListNode next) { this(val); this.next = next; }
}

// PART defining Pair
@SuppressWarnings("serial")
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); }
}
