
// Goes after a program that ran out of memory. Says how many elements each large array is to have.
class TwotoneRequest {
    private static long elements;

    static int note(int dimension, int length) {
        elements = dimension == 0 ? length : elements * length;
        if (elements >= 1 << 17) java.lang.System.err.println("@twotone-elements " + elements);
        return length;
    }
}
