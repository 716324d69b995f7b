package dev.onrep.wire;

/**
 * A number rounded to some significant digits: {@code digits} times ten to the {@code exponent}. It takes only the four basic
 * operations, which give the same result everywhere. {@code BigDecimal} gives other results in a browser, and {@code Double.toString}
 * in other JDK releases.
 */
record Decimal(long digits, int exponent) {
    private static final int LEAST_EXPONENT = -308;

    /** @param precision the number of significant digits, at most 15 */
    static Decimal of(double finite, int precision) {
        int exponent = 0;
        while (Math.abs(scale(finite, -exponent)) >= scale(1, precision)) {
            exponent++;
        }
        while (Math.abs(scale(finite, -exponent)) < scale(1, precision - 1) && exponent > LEAST_EXPONENT) {
            exponent--;
        }
        long digits = (long) Math.rint(scale(finite, -exponent));
        for (; digits != 0 && digits % 10 == 0; digits /= 10) {
            exponent++;
        }
        return new Decimal(digits, digits == 0 ? 0 : exponent);
    }

    /** Powers of ten up to 22 are exact, so within that range the result is rounded only once. */
    private static double scale(double value, int exponent) {
        double power = 1;
        for (int left = Math.abs(exponent); left > 0; left--) {
            power *= 10;
        }
        return exponent < 0 ? value / power : value * power;
    }

    double toDouble() {
        return scale((double) digits, exponent);
    }

    /** Writes the number out, without an exponent. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(Long.toString(Math.abs(digits)));
        for (int zeros = exponent; zeros > 0; zeros--) {
            text.append('0');
        }
        while (text.length() <= -exponent) {
            text.insert(0, '0');
        }
        if (exponent < 0) {
            text.insert(text.length() + exponent, '.');
        }
        return (digits < 0 ? "-" : "") + text;
    }
}
