
// Goes after a program with marks. Writes a sample every few milliseconds.
class TwotoneRecorder extends java.lang.Thread {
    static volatile int line;
    static long steps;

    static {
        java.lang.Thread recorder = new TwotoneRecorder();
        recorder.setDaemon(true);
        recorder.start();
    }

    static boolean at(int number) {
        steps++;
        // Storing into a volatile field takes several times as long as reading it.
        if (line != number) line = number;
        return true;
    }

    @java.lang.Override
    public void run() {
        long began = java.lang.System.nanoTime();
        while (true) {
            java.util.concurrent.locks.LockSupport.parkNanos(4_000_000);
            long microseconds = (java.lang.System.nanoTime() - began) / 1000;
            java.lang.StringBuilder sample = new java.lang.StringBuilder("@twotone ");
            sample.append(line).append(' ').append(microseconds).append(' ').append(steps);
            java.lang.System.err.print(sample.append(" 0\n"));
        }
    }
}
