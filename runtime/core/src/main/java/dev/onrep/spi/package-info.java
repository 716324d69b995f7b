/**
 * Only for generated code: the tables that it fills for the runtime. Games must not call anything here. What a release's
 * processor generates goes on working with later runtimes.
 */
package dev.onrep.spi;
