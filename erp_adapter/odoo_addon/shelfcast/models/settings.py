from odoo import fields, models


class Settings(models.TransientModel):
    _inherit = "res.config.settings"

    shelfcast_address = fields.Char("Gateway address", config_parameter="shelfcast.address")
    shelfcast_token = fields.Char("Gateway token", config_parameter="shelfcast.token")
    shelfcast_root_certificates = fields.Text("Root certificate")
    shelfcast_risk_days = fields.Integer(
        "Risk within (days)", config_parameter="shelfcast.risk_days", default=7
    )

    # Odoo stores no Text field as a parameter by itself.
    def get_values(self):
        stored = self.env["ir.config_parameter"].sudo().get_param("shelfcast.root_certificates")
        return super().get_values() | {"shelfcast_root_certificates": stored}

    def set_values(self):
        super().set_values()
        parameters = self.env["ir.config_parameter"].sudo()
        parameters.set_param("shelfcast.root_certificates", self.shelfcast_root_certificates or False)

    def action_shelfcast_new_key(self):
        """The robot cannot log in to make its own key. A new one ends the old ones."""
        self.check_access("write")
        robot = self.env.ref("shelfcast.user_robot")
        keys = self.env["res.users.apikeys"].with_user(robot).sudo()
        keys.search([("user_id", "=", robot.id)])._remove()
        return {
            "type": "ir.actions.act_window",
            "name": self.env._("API key for shelfcast"),
            "res_model": "res.users.apikeys.show",
            "views": [(self.env.ref("shelfcast.key_form").id, "form")],
            "target": "new",
            "context": {"default_key": keys._generate(None, "shelfcast", None)},
        }
