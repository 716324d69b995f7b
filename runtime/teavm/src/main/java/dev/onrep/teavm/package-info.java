/** A client in a browser: {@link dev.onrep.teavm.BrowserClient} connects a world that TeaVM has compiled. */
@NullMarked
package dev.onrep.teavm;

import org.jspecify.annotations.NullMarked;
