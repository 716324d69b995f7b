package dev.onrep.websocket;
import dev.onrep.transport.ConnectFailure;
import java.net.InetSocketAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Files;
import java.util.List;
import dev.onrep.contract.Endpoint;
import dev.onrep.contract.Issued;
import dev.onrep.contract.Network;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import java.time.Duration;

class TlsTest {
private static final Issued ROOT = Issued.root("Root");

@RegisterExtension
final Loopback net = new Loopback();

@TempDir
Path folder;

private final WebSocketServer.Builder builder = WebSocketServer.builder(new InetSocketAddress(Network.ADDRESS, 0));
private Endpoint server;

private String serve(Issued leaf, String moreCertificates) throws IOException {
Path key = Files.writeString(folder.resolve("key.pem"), leaf.keyPem());
Path chain = Files.writeString(folder.resolve("chain.pem"), leaf.certificatePem() + moreCertificates);
WebSocketServer socket = builder.tls(key, chain).bind();
server = net.add(socket);
return socket.invite("localhost");
}

private Endpoint outcomeOf(WebSocketClient transport) {
Endpoint client = net.add(transport);
net.pollUntil(() -> !client.events.isEmpty());
return client;
}

@Test
void certifiedServerCarriesDatagramsAndAGoodbye() throws Exception {
Issued middle = ROOT.intermediate(Issued.DAY);
Endpoint client = outcomeOf(WebSocketClient.to(serve(middle.server("localhost"), middle.certificatePem()), ROOT.trustStore()));
client.say("secret");
client.transport.close();
net.pollUntil(() -> !server.gone.isEmpty());
assertThat(server.events).containsExactly("connected", "secret", "disconnected: the other side closed the connection");
}

@ParameterizedTest
@CsvSource({"other.test, 1, Root, localhost", "localhost, -1, Root, expired", "localhost, 1, Stranger, certification path"})
void otherCertificateIsUntrusted(String host, int days, String authority, String cause) throws Exception {
Issued issuer = authority.equals("Root") ? ROOT : Issued.root(authority);
String invite = serve(issuer.server(host, Issued.keys("EC", 256), Duration.ofDays(days)), "");
Endpoint client = outcomeOf(WebSocketClient.to(invite, ROOT.trustStore()));
assertThat(client.failure).isEqualTo(ConnectFailure.UNTRUSTED);
assertThat(client.message.substring(client.message.indexOf("): "))).contains(cause);
assertThat(server.events).isEmpty();
}

@Test
void wrongSchemeNeverConnects() throws Exception {
String secure = serve(ROOT.server("localhost"), "");
assertThat(outcomeOf(WebSocketClient.to(secure)).failure).isEqualTo(ConnectFailure.UNTRUSTED);
assertThat(outcomeOf(WebSocketClient.to(secure.replace("wss:", "ws:"))).failure).isEqualTo(ConnectFailure.UNREACHABLE);
assertThatIllegalArgumentException().isThrownBy(() -> WebSocketClient.to(net.invite(), ROOT.trustStore())).withMessageContaining("wss://");
}

@Test
void unusableFilesAreNamed() throws IOException {
Issued leaf = ROOT.server("localhost");
Path chain = Files.writeString(folder.resolve("chain.pem"), leaf.certificatePem());
Path other = Files.writeString(folder.resolve("other.pem"), ROOT.keyPem());
for (Path key : List.of(chain, folder.resolve("missing.pem"))) {
assertThatIllegalArgumentException().isThrownBy(() -> builder.tls(key, chain)).withMessageContainingAll(key.toString(), "PKCS#8");
}
assertThatIllegalArgumentException().isThrownBy(() -> builder.tls(other, chain)).withMessageContaining("is not the key of the first certificate");
}
}
