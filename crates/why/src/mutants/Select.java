
// Goes after a program that holds many edits: `Main MICROSECONDS SLOT,CHOICE,SLOT,CHOICE,`.
class TwotoneEdit {
    static boolean NEVER;
    private static final int[] CHOICES = new int[4096];
    private static final long END;
    private static int calls;

    // Static initialisers run before `main` is given the arguments.
    static {
        java.lang.String[] words = java.lang.System.getProperty("sun.java.command").split(" ");
        END = java.lang.System.nanoTime() + 1000 * java.lang.Long.parseLong(words[words.length - 2]);
        java.lang.String[] numbers = words[words.length - 1].split(",");
        for (int i = 0; i + 1 < numbers.length; i += 2) {
            CHOICES[java.lang.Integer.parseInt(numbers[i])] = java.lang.Integer.parseInt(numbers[i + 1]);
        }
    }

    // An edit that loops ends here, which is cheaper than losing the resident JVM.
    static int at(int slot) {
        if ((++calls & 0xffff) == 0 && java.lang.System.nanoTime() > END) throw new java.lang.Error();
        return CHOICES[slot];
    }

    // With this as an operand, each branch of a conditional is checked by itself against its target.
    static <T> T never() {
        return null;
    }
}
