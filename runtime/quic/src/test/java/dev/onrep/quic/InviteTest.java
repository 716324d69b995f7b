package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InviteTest {
    private static final Fingerprint FINGERPRINT =
            new Fingerprint("0123456789abcdefghijklmnopqrstuv0123456789abcdefghij");
    private static final Invite INVITE = new Invite(Host.parse("play.example.com"), 7777, FINGERPRINT);
    private static final String TEXT = INVITE.toString();

    @Test
    void formatIsFixed() {
        assertThat(TEXT).isEqualTo("play.example.com:7777/" + FINGERPRINT.digits() + "3f1uucf");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, localhost",
        "203.0.113.7, 203.0.113.7",
        "2001:db8::7, 2001:db8::7",
        "[::1], ::1",
        "fe80::1%eth0, fe80::1%eth0",
        "bücher.example, xn--bcher-kva.example"
    })
    void hostSurvivesWithoutCharactersThatAShellReads(String given, String expected) {
        String text = new Invite(Host.parse(given), 7777, FINGERPRINT).toString();

        assertThat(text).matches("[\\w.:%/-]+");
        assertThat(Invite.parse(text)).isEqualTo(new Invite(new Host(expected), 7777, FINGERPRINT));
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\n", "\r\n", "\t ", "\u00a0", "\u200b", "\ufeff"})
    void blanksAroundAreIgnored(String blank) {
        assertThat(Invite.parse(blank + TEXT + blank)).isEqualTo(INVITE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"@\"",
                "'@'",
                "`@`",
                "\u201c@\u201d",
                "\u00ab @ \u00bb",
                "<@>",
                "(@)",
                "@/",
                "\"@/\"\n",
                "@.",
                "@,",
                "https://@/",
                "Invite: @",
                "* Invite: @"
            })
    void whatPeoplePutAroundIsIgnored(String form) {
        assertThat(Invite.parse(form.replace("@", TEXT))).isEqualTo(INVITE);
    }

    @Test
    void lineThatWasWrappedIsJoined() {
        for (int i = 1; i < TEXT.length(); i++) {
            assertThat(Invite.parse(TEXT.substring(0, i) + "\r\n  " + TEXT.substring(i)))
                    .isEqualTo(INVITE);
        }
    }

    @Test
    void caseIsIgnored() {
        assertThat(Invite.parse(TEXT.toUpperCase(Locale.ROOT)).fingerprint()).isEqualTo(FINGERPRINT);
    }

    @Test
    void everyWrongCharacterIsCaught() {
        for (int i = 0; i < TEXT.length(); i++) {
            for (char typo : "0123456789abcdefghijklmnopqrstuvwxyz.:/-".toCharArray()) {
                if (typo != TEXT.charAt(i)) {
                    assertInvalid(TEXT.substring(0, i) + typo + TEXT.substring(i + 1), "Invalid invite");
                }
            }
        }
    }

    @Test
    void everyTruncationIsCaught() {
        for (int i = 1; i < TEXT.length(); i++) {
            assertInvalid(TEXT.substring(0, i), i > TEXT.indexOf('/') ? "cut short" : "host:port/code");
            assertInvalid(TEXT.substring(i), "Invalid invite");
        }
    }

    @Test
    void messageNamesTheCause() {
        assertInvalid(" \n", "empty");
        assertInvalid(TEXT.replace("play", "paly"), "typo");
        assertInvalid(TEXT.replace("7777", "7778"), "typo");
        assertInvalid(TEXT.replace("abc", "acb"), "typo");
        assertInvalid(TEXT.replace("/0", "/z"), "\"z\" at position 1");
        assertInvalid(TEXT.replace("7777", "77777"), "port \"77777\"");
        assertInvalid("join " + TEXT, "more than one word");
        assertInvalid(TEXT + " see you", "more than one word");
        assertInvalid(TEXT + "\n" + TEXT, "more than one invite");
        assertInvalid(TEXT + "0", "too long");
    }

    @Test
    void controlCharactersAreNeverEchoed() {
        for (int i = 0; i <= TEXT.length(); i++) {
            String text = TEXT.substring(0, i) + "\u001b[2J\n\u202e" + TEXT.substring(i);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Invite.parse(text))
                    .withMessageMatching("[ -~]+")
                    .withNoCause();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "example.com:7777", "two words", "https://example.com", "-x", "1::2::3"})
    void invalidHostIsRefusedWhenTheInviteIsWritten(String host) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Host.parse(host))
                .withMessageContaining("not a host name");
    }

    private static void assertInvalid(String text, String cause) {
        assertThatIllegalArgumentException()
                .as(text)
                .isThrownBy(() -> Invite.parse(text))
                .withMessageContaining(cause);
    }
}
