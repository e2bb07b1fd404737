import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), best = 64;
        String[] rows = new String[n];
        for (int i = 0; i < n; i++) rows[i] = in.next();
        for (int top = 0; top + 8 <= n; top++) {
            for (int left = 0; left + 8 <= m; left++) {
                int cost = 0;
                for (int i = 0; i < 8; i++)
                    for (int j = 0; j < 8; j++)
                        if (rows[top + i].charAt(left + j) != "WB".charAt((i + j) % 2)) cost++;
                best = Math.min(best, cost);
            }
        }
        System.out.println(best);
    }
}
