/** What generated code and the runtime know of each other. Games do not call anything here. */
package dev.onrep.spi;
