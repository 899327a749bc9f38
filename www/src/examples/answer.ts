import { formatJson } from "../json.js";

const call = (id: string, name: string, args: object) => ({
  role: "assistant",
  tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
});

const CONVERSATION = [
  { role: "user", content: "Where is order A-4417? And please send it to my office instead." },
  call("call_1", "get_order", { order: "A-4417" }),
  {
    role: "tool",
    tool_call_id: "call_1",
    content: { order: "A-4417", status: "shipped", carrier: "DHL", subtotal: "$84.00", shipping: "$6.50" },
  },
  call("call_2", "change_address", { order: "A-4417", to: "office" }),
  { role: "tool", tool_call_id: "call_2", content: { error: "The parcel has left the warehouse." } },
];

export const ANSWER_EXAMPLES = {
  "A support answer": {
    question: "I'm moving house. How do I take my broadband with me?",
    passages: `[1] You can take your broadband to a new address. Tell us at least 14 days before you move.

[2] Moving is free if the new home already has a socket. If an engineer has to fit one, the visit costs £65.

[3] Keep your router and plug it in at the new address. Your contract's end date does not change.`,
    answer:
      "Congratulations on the move! Tell us at least 14 days before you move [1]. " +
      "Moving is free if the new home already has a socket [2]. If an engineer has to fit one, the visit costs £85 [2]. " +
      "The end date of your contract stays the same [3].",
  },
  "An agent with tool results": {
    messages: formatJson(CONVERSATION),
    answer:
      "Order A-4417 has shipped with DHL. The subtotal was $84.00 and shipping was $6.50, so the total is $90.50. " +
      "The tracking number is 7731902846. I have changed the address.",
  },
  "An answer from a price table": {
    question: "What do we get on the Team plan?",
    passages: `[pricing]
| Plan | Price per month | Storage | Backups kept |
|---|---|---|---|
| Starter | $9 | 50 GB | 7 days |
| Team | $29 | 250 GB | 35 days |
| Business | $79 | 2 TB | 90 days |

[billing] You can cancel at any time under Settings > Billing.`,
    answer:
      "The Team plan has 250 GB of storage [pricing]. On the Team plan, backups are kept for 60 days [pricing]. " +
      "You can cancel at any time under Settings > Billing [pricing].",
  },
};
