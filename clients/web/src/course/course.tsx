// The screens of the strategy course: the list of lessons, one lesson, and one exercise.
import type { StrategyLesson, View } from "../api";
import { translate } from "../i18n";
import { Challenge } from "../learn/challenge";
import { listPuzzlesOfIdea } from "../learn/mistakes";
import { buildHref } from "../route";
import { LinkButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import { NotFoundScreen, Screen } from "../ui/screen";
import { isExerciseSolved, markExerciseSolved, useCourse } from "./use-course";

interface ProgressRowProps {
  path: (string | number)[];
  number: number;
  isDone: boolean;
  title: string;
  detail: string;
}

/** Shows a link to `path`, with its `number` or, if it `isDone`, a check mark. */
function ProgressRow({ path, number, isDone, title, detail }: ProgressRowProps) {
  return (
    <li class="saved">
      <a href={buildHref(...path)}>
        <b class={isDone ? "badge done" : "badge"}>{isDone ? <Icon name="check" /> : number}</b>
        <span>
          <strong>{title}</strong>
          <small>{detail}</small>
        </span>
      </a>
    </li>
  );
}

const describeProgress = (exercises: StrategyLesson["exercises"]) =>
  translate("exercises_solved", {
    solved: exercises.filter(isExerciseSolved).length,
    count: exercises.length,
  });

function LessonList({ lessons }: { lessons: StrategyLesson[] }) {
  const allExercises = lessons.flatMap(({ exercises }) => exercises);
  return (
    <Screen title={translate("course")}>
      <div class="panel">
        <p>{translate("course_intro")}</p>
        <label class="progress">
          {describeProgress(allExercises)}
          <progress max={allExercises.length} value={allExercises.filter(isExerciseSolved).length} />
        </label>
      </div>
      <ol class="panel lessons">
        {lessons.map(({ idea, title, exercises }, i) => (
          <ProgressRow
            key={idea}
            path={["course", idea]}
            number={i + 1}
            isDone={exercises.every(isExerciseSolved)}
            title={title}
            detail={describeProgress(exercises)}
          />
        ))}
      </ol>
    </Screen>
  );
}

interface LessonProps {
  lesson: StrategyLesson;
  nextLesson?: StrategyLesson;
}

function LessonScreen({ lesson: { idea, title, paragraphs, exercises }, nextLesson }: LessonProps) {
  const puzzleCount = listPuzzlesOfIdea(idea).length;
  return (
    <Screen title={translate("course")} parent={{ label: translate("all_lessons"), path: ["course"] }}>
      <article class="panel lesson-text">
        <h2>{title}</h2>
        {paragraphs.map((paragraph, i) => (
          <p key={i}>{paragraph}</p>
        ))}
      </article>
      <ol class="panel exercises">
        {exercises.map((exercise, i) => (
          <ProgressRow
            key={exercise.id}
            path={["course", idea, i + 1]}
            number={i + 1}
            isDone={isExerciseSolved(exercise)}
            title={translate("exercise", { number: i + 1 })}
            detail={
              isExerciseSolved(exercise) ? translate("exercise_solved") : translate("exercise_unsolved")
            }
          />
        ))}
      </ol>
      <div class="row">
        {puzzleCount > 0 && (
          <LinkButton path={["puzzles", idea]}>{translate("own_puzzles", { count: puzzleCount })}</LinkButton>
        )}
        {nextLesson && (
          <LinkButton icon="next" path={["course", nextLesson.idea]}>
            {translate("next_lesson_titled", { title: nextLesson.title })}
          </LinkButton>
        )}
      </div>
    </Screen>
  );
}

/** Shows the exercise `number`, from 1, of `lesson`. One that is solved without the answer is stored. */
function ExerciseScreen({ lesson, nextLesson, number }: LessonProps & { number: number }) {
  const { idea, title, exercises } = lesson;
  const exercise = exercises[number - 1];
  if (!exercise) return <NotFoundScreen />;
  const renderExit = (isAnswered: boolean) => {
    const hasNextExercise = number < exercises.length;
    const exitLabel = nextLesson ? translate("next_lesson") : translate("all_lessons");
    const stepLabel = isAnswered ? translate("next") : translate("skip");
    const exitPath = nextLesson ? ["course", nextLesson.idea] : ["course"];
    return (
      <LinkButton variant="tool" icon="next" path={hasNextExercise ? ["course", idea, number + 1] : exitPath}>
        {hasNextExercise ? stepLabel : exitLabel}
      </LinkButton>
    );
  };
  return (
    <Challenge
      title={`${number}/${exercises.length} · ${title}`}
      parent={{ label: translate("lesson"), path: ["course", idea] }}
      view={exercise.view as View}
      prompt={exercise.prompt}
      solutions={exercise.solutions}
      onAttempt={({ isSolved, isRevealed }) => isSolved && !isRevealed && markExerciseSolved(exercise)}
      renderExit={renderExit}
    >
      <p class="panel explanation">{exercise.explanation}</p>
    </Challenge>
  );
}

/** Shows the course, the lesson on `idea` if that is not empty, or its exercise `exerciseNumber`. */
export function CourseScreen({ idea, exerciseNumber }: { idea: string; exerciseNumber?: string }) {
  const lessons = useCourse();
  if (!lessons) return <Screen title={translate("course")} />;
  if (!idea) return <LessonList lessons={lessons} />;
  const lessonIndex = lessons.findIndex((candidate) => candidate.idea === idea);
  const [lesson, nextLesson] = [lessons[lessonIndex], lessons[lessonIndex + 1]];
  if (!lesson) return <NotFoundScreen />;
  return exerciseNumber ? (
    <ExerciseScreen {...{ lesson, nextLesson }} number={Number(exerciseNumber)} />
  ) : (
    <LessonScreen {...{ lesson, nextLesson }} />
  );
}
