export default ({ least = 3 }) => ({
  name: "tuned",
  poker: { keep: (turn) => turn.dice.filter((face) => face >= least) },
});
