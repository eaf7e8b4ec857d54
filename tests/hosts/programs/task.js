// What each host is given: PROGRAM PROMPT [SESSION]. SIGUSR2 cancels its turn, and it prints how that went.

export const [program, prompt, resume] = process.argv.slice(2);
export const onCancel = (cancel) => process.once("SIGUSR2", cancel);
export const report = (outcome) => console.log(JSON.stringify(outcome));
