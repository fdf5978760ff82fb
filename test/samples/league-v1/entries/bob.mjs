export default { name: "my-bot", scorecard: { keep: () => { for (;;); } } };
