use std::process::ExitCode;

fn main() -> ExitCode {
    taquin::cli::run(std::env::args_os()).into()
}
