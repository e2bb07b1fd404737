import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    static boolean isBalanced(String line) {
        return 2 * line.replace("W", "").length() == line.length()
                && !line.contains("BBB")
                && !line.contains("WWW");
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] rows = new String[Integer.parseInt(in.readLine())];
        for (int i = 0; i < rows.length; i++) rows[i] = in.readLine();
        boolean balanced = true;
        for (int i = 0; i < rows.length; i++) {
            StringBuilder column = new StringBuilder();
            for (String row : rows) column.append(row.charAt(i));
            balanced &= isBalanced(rows[i]) && isBalanced(column.toString());
        }
        System.out.println(balanced ? 1 : 0);
    }
}
