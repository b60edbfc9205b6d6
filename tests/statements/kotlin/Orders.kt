package orders

import io.github.oshai.kotlinlogging.KotlinLogging
import org.slf4j.LoggerFactory

private val logger = KotlinLogging.logger {}

inline fun org.slf4j.Logger.lazily(message: () -> String) {
  if (isDebugEnabled) debug(message()) //= DEBUG <*> //~ reason the message is a parameter
}

class Orders(private val shop: String) {
  private val plain = LoggerFactory.getLogger(Orders::class.java)

  fun place(id: Long, items: List<String>, failure: Exception) {
    logger.info { "Order $id has ${items.size} items" } //= INFO Order <*> has <*> items //~ logger orders.Orders //~ variables long id, int items.size()
    logger.warn { "Nothing captured" } //= WARN Nothing captured
    logger.error(failure) { "Order $id failed in $shop" } //= ERROR Order <*> failed in <*> [+trace]
    logger.atWarn {
      message = "Slow order $id" //= WARN Slow order <*> [+trace] //~ method place
      cause = failure
    }
    plain.info("Order {} for {} at {}", id, shop, items) //= INFO Order <*> for <*> at <*>
    plain.info("%d items".format(items.size)) //= INFO <*> items
    plain.lazily { "Inlined for $id" } //= DEBUG Inlined for <*>
    val text = """
        |Two
        |lines of $id""".trimMargin()
    plain.info(text) //= INFO Two\nlines of <*>
    val indented = """
        Order $id
          is late
        """.trimIndent()
    plain.info(indented) //= INFO Order <*>\n  is late
  }
}
