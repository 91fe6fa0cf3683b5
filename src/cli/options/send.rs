//! How boards are written for the user's command.

use clap::Args;

use crate::{
    Result, Size,
    error::bad_input,
    process::{Form, Sending},
};

#[derive(Args)]
pub struct SendFlags {
    /// How a board is written for the command
    #[arg(long, value_name = "FORM", value_enum, ignore_case = true, default_value = "spaces")]
    send: Form,
    /// How the blank is written for the command
    #[arg(long = "send-blank", value_name = "TEXT", default_value = "0", allow_negative_numbers = true)]
    blank: String,
}

impl SendFlags {
    pub fn sending(&self, size: Size) -> Result<Sending> {
        sending(self.send, &self.blank, size)
    }
}

pub fn sending(form: Form, blank: &str, size: Size) -> Result<Sending> {
    if form.is_packed() && size.cells() > 16 {
        return Err(bad_input!("this --send has one character a tile, which covers up to 16 cells"));
    }
    Ok(Sending { form, blank: blank.into() })
}
