package dev.onrep.internal.client;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.ClassSignature;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** The actor classes that the server has named on this connection, each checked against the local one when first named. */
final class KnownClasses {
    private final ClientHost host;
    private final List<ClassLayout> layouts = new ArrayList<>();

    KnownClasses(ClientHost host) {
        this.host = host;
    }

    ClassLayout read(BitReader in) {
        int number = in.readSmall();
        if (number > layouts.size()) {
            throw new MalformedException("class number " + number + " was never named");
        }
        if (number == layouts.size()) {
            ClassSignature servers = ClassSignature.read(in);
            ClassLayout layout = host.layoutOf(servers.className(), servers.componentNames());
            servers.differenceFrom(ClassSignature.of(layout)).ifPresent(difference -> {
                throw new IncompatibleException("The class " + servers.className() + " differs between the two sides: "
                        + difference + ". Build both from the same source.");
            });
            layouts.add(layout);
        }
        return layouts.get(number);
    }
}
