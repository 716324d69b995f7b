package game

import dev.onrep.Actor
import dev.onrep.annotations.*

data class Wallet(val gold: Gold)

data class Card(private val pin: Int)

data class Sum(val once: Int) {
    val twice by lazy { 2 * once }
}

class Ticket {
    val id = System.nanoTime()
}

@NetClass
abstract class Bank : Actor() {
    @Replicated var coins = listOf<Gold>()

    @Replicated var wallet: Wallet? = null

    @Replicated var card: Card? = null

    @Replicated var sum: Sum? = null

    @Replicated var ticket: Ticket? = null

    @Replicated val item = Item("fixed")

    @Server abstract fun serverPay(gold: Gold)

    fun serverPay_Implementation(gold: Gold) {}
}
