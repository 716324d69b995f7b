package dev.onrep.internal.peer;

import java.util.regex.Pattern;

/** Takes off what gets around an invite on its way through chat, mail and shells.  */
public final class PastedInvite {
    private static final String QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb";
    private static final String BEFORE = QUOTES + " <(*";
    private static final String AFTER = QUOTES + " >)*.,;!";

    // Chat programs and editors add zero-width spaces and byte order marks, and mail wraps long lines.
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}|[\\n-\\r\\u0085\\u2028\\u2029]\\s*");
    private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}]");

    // The samples print the label, and browsers add the scheme.
    private static final Pattern LABEL = Pattern.compile("(?i)^invite: +");
    private static final Pattern SCHEME = Pattern.compile("(?i)^[a-z]+://");

    private PastedInvite() {}

    public static String unwrapKeepingScheme(String pasted) {
        String text =
                trim(BLANK.matcher(INVISIBLE.matcher(pasted).replaceAll("")).replaceAll(" "));
        return trim(LABEL.matcher(text).replaceFirst(""));
    }

    public static String unwrap(String pasted) {
        String text = trim(SCHEME.matcher(unwrapKeepingScheme(pasted)).replaceFirst(""));
        return text.endsWith("/") && text.indexOf('/') < text.length() - 1
                ? text.substring(0, text.length() - 1)
                : text;
    }

    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && BEFORE.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && AFTER.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }
}
