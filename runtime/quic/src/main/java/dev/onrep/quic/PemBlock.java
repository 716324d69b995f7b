package dev.onrep.quic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text between a BEGIN and an END line of a PEM file (RFC 7468). Messages never quote it, as it may be a key. */
record PemBlock(String label, String body) {
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int LINE_LENGTH = 64;

    // A boundary behind a comment sign is not one. Joining two files can put one right behind another, or behind a BOM.
    private static final Pattern BEGIN = Pattern.compile("(?m)^[ \\t]*[#;].*|-----BEGIN ([A-Z0-9 ]{1,64})-----");

    // Environment variables and JSON spell line ends out, and may escape a slash. Base64 has no backslash of its own.
    private static final Pattern NOT_DATA = Pattern.compile("\\s|\\\\{1,4}([nrt]|(?=/))");

    /** How "-----BEGIN" starts in Base64, which is how Kubernetes shows a secret. */
    private static final String BEGIN_IN_BASE64 = "LS0tLS1CRUdJT";

    static List<PemBlock> readAll(Path file) throws IOException, GeneralSecurityException {
        String text = read(file);
        List<PemBlock> blocks = new ArrayList<>();
        Matcher begin = BEGIN.matcher(text);
        while (begin.find()) {
            String label = begin.group(1);
            if (label != null) {
                int end = text.indexOf("-----END " + label + "-----", begin.end());
                if (end < 0) {
                    throw damaged(label);
                }
                blocks.add(new PemBlock(label, text.substring(begin.end(), end)));
                begin.region(end, text.length());
            }
        }
        if (blocks.isEmpty() && text.contains(BEGIN_IN_BASE64)) {
            throw new GeneralSecurityException(
                    file + " is PEM that was encoded once more. Decode it with \"base64 -d\".");
        }
        if (blocks.isEmpty()) {
            throw new GeneralSecurityException(
                    text.isBlank()
                            ? file + " is empty. Restore it from a backup, or delete it and make a new identity."
                            : file + " is not PEM: it has no -----BEGIN line. Convert PKCS#12 with \"openssl pkcs12"
                                    + " -nodes -in OLD -out NEW\", and DER with \"openssl x509 -inform DER\" or"
                                    + " \"openssl pkey -inform DER\".");
        }
        return blocks;
    }

    static String format(String label, byte[] bytes) {
        String body = Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(bytes);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }

    static GeneralSecurityException damaged(String label) {
        return new GeneralSecurityException(
                "a " + label + " block is damaged or cut short. Restore the file from a backup.");
    }

    byte[] bytes() throws GeneralSecurityException {
        try {
            return Base64.getDecoder().decode(NOT_DATA.matcher(body).replaceAll(""));
        } catch (IllegalArgumentException e) {
            throw damaged(label);
        }
    }

    private static String read(Path file) throws IOException, GeneralSecurityException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_FILE_BYTES + 1);
        }
        if (bytes.length > MAX_FILE_BYTES) {
            throw new GeneralSecurityException(
                    file + " is over the limit of " + MAX_FILE_BYTES + " bytes. Check that it is the right file.");
        }
        String text = new String(bytes, ISO_8859_1);
        // Windows PowerShell redirects output as UTF-16.
        if (text.startsWith("\u00ff\u00fe") || text.startsWith("\u00fe\u00ff")) {
            return new String(bytes, UTF_16);
        }
        return text.replace("\u00ef\u00bb\u00bf", "");
    }
}
