/** The ways in which a classifier is called. Rows are compared only within one. */
export const CLASSIFIER_INPUTS = {
  roll: { title: "One roll at a time", from: "an array of unsorted faces, in the same loop for all" },
  faces: { title: "Whole arrays", from: "the unsorted faces of many rolls, end to end" },
  packed: { title: "Packed dice", from: "packed counts" },
};

export type ClassifierInput = keyof typeof CLASSIFIER_INPUTS;
