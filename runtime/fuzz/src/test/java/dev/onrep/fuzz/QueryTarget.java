package dev.onrep.fuzz;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.ServerQuery;
import dev.onrep.internal.link.QueryClient;
import dev.onrep.transport.Transport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Gives one datagram to a server as a query's question, padded and not, and to a query as its answer. */
final class QueryTarget implements Target {
    private static final Level LEVEL = Level.builder("lobby").build();
    private static final byte[] MARK = {1, 'O', 'n', 'R', 'e', 'p', 0, 3, 1};

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (String room : List.of("", "cave")) {
            MemoryTransport transport = new MemoryTransport();
            List<byte[]> questions = new ArrayList<>();
            transport.open().onSent(questions::add);
            new QueryClient(transport, room, ServerQuery.Failure::new).step(0);
            seeds.add(Arrays.copyOf(questions.get(0), 16));
            seeds.add(repliesTo(questions.get(0)).get(0));
        }
        return seeds;
    }

    @Override
    public Runnable prepare(byte[] input) {
        return () -> {
            ask(input);
            if (input.length >= MARK.length) {
                // Anything else begins a client, which the other targets are for.
                byte[] question = input.clone();
                question[0] = MARK[0];
                question[MARK.length - 1] = MARK[MARK.length - 1];
                answer(question);
                answer(Arrays.copyOf(question, Transport.MAX_CLIENT_DATAGRAM_BYTES));
            }
        };
    }

    private static void ask(byte[] answer) {
        MemoryTransport transport = new MemoryTransport();
        MemoryTransport.Port port = transport.open();
        QueryClient asker = new QueryClient(transport, "", ServerQuery.Failure::new);
        asker.step(0);
        port.deliver(answer);
        asker.step(1);
        Throwable failure = asker.future.handle((result, error) -> error).getNow(null);
        if (failure != null && !(failure instanceof ServerQuery.Failure)) {
            throw new AssertionError("A query has failed with an exception that is not its own.", failure);
        }
    }

    private static void answer(byte[] question) {
        List<byte[]> replies = repliesTo(question);
        if (replies.size() > 1 || replies.stream().anyMatch(reply -> reply.length > question.length)) {
            throw new AssertionError("A question of " + question.length + " bytes has been amplified.");
        }
    }

    private static List<byte[]> repliesTo(byte[] question) {
        MemoryTransport transport = new MemoryTransport();
        List<byte[]> replies = new ArrayList<>();
        MemoryTransport.Port port = transport.open();
        port.onSent(replies::add);
        port.deliver(question);
        try (NetWorld server = NetWorld.builder()
                .level(LEVEL)
                .status(() -> Map.of("map", "höhle"))
                .onError(error -> {
                    throw new AssertionError(error);
                })
                .dedicatedServer(transport)) {
            server.tick(1f / 30);
            server.tick(1f / 30);
        }
        return replies;
    }
}
