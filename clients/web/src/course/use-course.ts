// The strategy course from `GetCourse`, and the user's progress in it.
import { signal } from "@preact/signals";
import type { Exercise, StrategyLesson } from "../api";
import { service } from "../service/client";
import { useRpcEffect } from "../service/hooks";
import { serviceLanguage } from "../service/language";
import { computeDigest } from "../storage/ids";
import { solvedExercises } from "../storage/store";

const loadedCourse = signal<{ language: string; lessons: StrategyLesson[] } | undefined>(undefined);

/** Returns the lessons, or undefined while they load. They are requested once for each change of language. */
export function useCourse(): StrategyLesson[] | undefined {
  useRpcEffect(async (signal) => {
    const requestedLanguage = serviceLanguage.value;
    if (loadedCourse.peek()?.language === requestedLanguage) return;
    const { lessons } = await service.getCourse({}, { signal });
    loadedCourse.value = { language: requestedLanguage, lessons };
  }, []);
  return loadedCourse.value?.lessons;
}

// An exercise's id may have characters that an item's id may not.
const getItemId = ({ id }: Exercise) => computeDigest(id);

export const isExerciseSolved = (exercise: Exercise) =>
  solvedExercises.find(getItemId(exercise)) !== undefined;

/** Stores that `exercise` is solved, unless that is stored already. */
export async function markExerciseSolved(exercise: Exercise): Promise<void> {
  if (!isExerciseSolved(exercise)) await solvedExercises.put({ id: getItemId(exercise), time: Date.now() });
}
